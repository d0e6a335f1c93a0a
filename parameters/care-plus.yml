study:
  methods: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN,
    EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  instances: ta001-030
  seeds: 42,2026-2034
  ablation_instances: ta001-030
  ablation_seeds: 42,2026-2027
  pareto_instances: ta001-020
  pareto_seeds: 42,2026-2027
  nsga_instances: ta011
  nsga_seeds: "42"
  large_instances: ta031-032,ta041-042,ta051-052,ta061-062,ta071-072,ta081-082
  large_seeds: "42"
  other_problems: 12
  other_seeds: "42"
  population: 100
  generations: 400
  settings: {}
  # These two come from benchmarks/tune.py.
  tuned_annealing:
    makespan: {insertion_share: 0.68, first_temperature: 0.0023, last_temperature: 0.002}
    flow_time: {insertion_share: 0.6, first_temperature: 0.0022, last_temperature: 0.00093}
    idle_time: {insertion_share: 0.59, first_temperature: 0.038, last_temperature: 0.0062}
  tuned_uniform:
    first_lineages: 2
    last_lineages: 5
    first_acceptance: 0.016
    last_acceptance: 0.0034
    longest_block: 2
    least_share: 0.094
quick:
  instances: ta001-002,ta011
  seeds: 42,2026
  ablation_instances: ta001-002,ta011
  ablation_seeds: "42"
  pareto_instances: ta001,ta011
  pareto_seeds: "42"
  large_instances: ta031-032
  other_problems: 2
  generations: 20
full:
  ablation_seeds: 42,2026-2034
  pareto_instances: ta001-030
  pareto_seeds: 42,2026-2034
  nsga_instances: ta001-030
  large_instances: ta031-035,ta041-045,ta051-055,ta061-065,ta071-075,ta081-085
  large_seeds: 42,2026-2034
  other_seeds: 42,2026-2034
cost: 170000 # of the full preset, in runs of NB-COIN
