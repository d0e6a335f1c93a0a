# The matrices come from one run of each method, on the first instance and the first seed.
study:
  instances: ta001
  seeds: "42"
  objective: flow_time
  population: 100
  generations: 400
  settings: {}
quick:
  generations: 30
