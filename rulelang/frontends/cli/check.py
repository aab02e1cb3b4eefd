from rulelang.frontends.cli import options
from rulelang.frontends.cli.finding import find
from rulelang.frontends.cli.terminal import print_json, say


def command(rules: options.Rules, house_rules: options.HouseRules = None, as_json: options.Json = False) -> None:
    """Mistakes and holes in rules text."""
    found = find(rules, house_rules)
    program = found.program()
    found.setup()
    if as_json:
        print_json(game=program.name, house_rules=program.book.house_rules)
    else:
        say(f"{program.name}: no mistakes")
