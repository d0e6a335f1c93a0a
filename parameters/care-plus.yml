quick:
  other_problems: 2
