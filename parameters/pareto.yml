study:
  methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  objective_sets: [makespan+flow_time, makespan+idle_time, flow_time+idle_time, makespan+flow_time+idle_time]
  instances: ta001-020
  seeds: 42,2026-2034
  case_methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT]
  case_instances: ta022
  case_seeds: 2026-2030
  # The study's reading of template survival on several objectives, inferred from its tables.
  # The chapter also runs the library's defaults: dominance, and no archive of survivors.
  template_survival: carried_score
  survivor_archives: [COIN/WT, NB-COIN/WT]
  population: 100
  generations: 400
  settings: {}
quick:
  instances: ta001-002
  seeds: 42,2026
  case_seeds: 2026-2027
  generations: 30
cost: 23000 # of the full preset, in runs of NB-COIN
