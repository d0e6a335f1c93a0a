study:
  objective: makespan+flow_time
  instances: ta001-030
  seeds: 42,2026
  population: 100
  generations: 400  # the quotas are confirmed at twice this, as in the study
  settings: {}
  quota_methods: [NB-COIN, NB-COIN/WT]
  quota_instances: ta001-010
  quota_seeds: 42,2026-2034
  template_methods: [NB-COIN/WT, NHBSA/WT]
  quotas: ["10:10:80", "20:20:60"]
quick:
  instances: ta001-002
  seeds: "42"
  generations: 20
  quota_instances: ta001-002
  quota_seeds: 42,2026
full:
  seeds: 42,2026-2034
  quota_instances: ta001-030
cost: 22000 # of the full preset, in runs of NB-COIN
