quick:
  most_instances: 6
