study:
  solver: NB-COIN/WT
  instances: ta001-030
  seeds: 42,2026-2027
  population: 100
  generations: 400
  settings: {}
  random_orders: 1000
quick:
  instances: ta001-002,ta011
  seeds: 42,2026
  generations: 30
full:
  seeds: 42,2026-2034
cost: 870 # of the full preset, in runs of NB-COIN
