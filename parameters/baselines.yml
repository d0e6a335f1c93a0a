study:
  methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  instances: ta001-030
  seeds: 42,2026-2027
  # Two instances of each shape with 50 or 100 jobs.
  large_instances: ta031-032,ta041-042,ta051-052,ta061-062,ta071-072,ta081-082
  large_seeds: "42"
  # A run of pymoo's GA or NSGA-II costs as much as a few hundred others, so they get a few blocks only.
  ga_instances: ta001,ta011,ta021
  ga_seeds: "42"
  front_instances: ta011
  front_seeds: 42,2026-2029
  population: 100
  generations: 400
  settings: {}
quick:
  instances: ta001-002,ta011
  seeds: 42,2026
  large_instances: ta031-032
  ga_instances: ta001
  front_seeds: 42,2026
  generations: 30
full:
  seeds: 42,2026-2034
  large_instances: ta031-035,ta041-045,ta051-055,ta061-065,ta071-075,ta081-085
  large_seeds: 42,2026-2034
  ga_instances: ta001-030
  front_seeds: 42,2026-2034
cost: 92000 # of the full preset, in runs of NB-COIN
