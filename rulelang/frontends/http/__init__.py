"""The HTTP API that `rulelang serve` runs. `app.create_app` puts it together."""
