position: positions/last-nerve.yaml

examples:
  - name: The action has its new name, and its old rules
    steps:
      - illegal: {Reposition: not in contact}
