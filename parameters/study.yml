# The study, declared once. Chapters refer to these names, in JupyterLab and in a build alike.
# The manual's page "Making the study your own" explains every key.

population: 100
generations: 400

# A field lists methods, and may list an earlier field. Add a model from study/methods.py to `main`.
fields:
  coins: [COIN, COIN/WT, NB-COIN, NB-COIN/WT, CNB-COIN, SNE-COIN, HNE-COIN, CNE-COIN]
  case: [coins, EHBSA/WO, EHBSA/WT, NHBSA/WO, NHBSA/WT]
  main: [case, ROSE/WT, GM-EDA, RK-EDA, PL-EDA]
  roses: [ROSE/WT, SR-ROSE/WT, SH-ROSE/WT, ROSE/WO, SR-ROSE/WO, SH-ROSE/WO]
  wide: [main, ROSE/WO, SR-ROSE/WO, SR-ROSE/WT, SH-ROSE/WO, SH-ROSE/WT]
  with-care: [main, CARE/WT]
  experts: [CARE/WT, EHBSA/WT, NHBSA/WT, ROSE/WT]
  cares: [CARE/WO, CARE/WT]
  published: [EHBSA/WT published, NHBSA/WT published, RK-EDA published, PL-EDA published, GM-EDA published]
  tuned: [main, coins, ROSE/WO, CARE/WT]  # `permeda tune` tunes these alike, into parameters/tuned.yml
  rivals: [Random, SA, NEH, IG]
  ex-pilot: [MO NB-COIN, MO SNE-COIN, "EX-NB-COIN 34:33:33", Dual-SNE]
  ex-ratio: [MO NB-COIN, "EX-NB-COIN 10:10:80", "EX-NB-COIN 20:20:60", "EX-NB-COIN 34:33:33"]
  ex-nhbsa-wo: [MO NB-COIN, "EX-NB-COIN 10:10:80", MO NHBSA/WO, "EX-NHBSA/WO 10:10:80", "EX-NHBSA/WO 20:20:60"]
  ex-nhbsa-wt: [MO NHBSA/WT, "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60"]
  ex-nb-wt: [MO NB-COIN/WT, "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34"]

# Settings in place of the library's defaults: for a method, a family, a field, or every method that has them.
#   NB-COIN: {learning_rate: 0.1}
#   COIN family: {good_share: 0.25, bad_share: 0.25}
#   hole_share: 0.4
settings: {}

# The study does not say when a child replaces its parent on several objectives. This reading fits its tables.
template_survival: carried_score
survivor_archives: [COIN/WT, NB-COIN/WT, EX family]

# Variants that are tuned too, for each method of the field `tuned` that has their settings.
tuned_arms:
  unpunished: {bad_share: 0}

# CSV files of runs made elsewhere, as in [original-runs.csv].
imported: []

objectives:
  scalar: [makespan, flow_time, idle_time]
  pair: [makespan+flow_time]
  pairs: [makespan+flow_time, makespan+idle_time, flow_time+idle_time]
  pareto: [makespan+flow_time, makespan+idle_time, flow_time+idle_time, makespan+flow_time+idle_time]

# Chapters split a grid into strata by the number of machines.
grids:
  # The study's own protocols.
  ten-seeds: {instances: ta001-020, seeds: "42,2026-2034"}
  strata: {instances: ta001-030, seeds: "42,2026-2029"}
  large: {instances: ta021-030, seeds: "42,2026-2029"}
  case: {instances: ta022, seeds: 2026-2030}
  pilot: {instances: ta001-005, seeds: 42}
  # This book's.
  repeat: {instances: ta001-005, seeds: "42,2026-2034"}
  example: {instances: ta004, seeds: "42,2026-2034"}
  # The seed draws so many generated shops of each size, so a new seed draws new shops. Grids that share a
  # seed share their first shops and runs. A list of counts plans stages: only open claims go on to the next.
  claims: {sizes: &sizes [20x5, 20x10, 20x20], shops: [20, 80, 300], seeds: 42}
  tuned: {sizes: *sizes, shops: 50, seeds: 42}
  long-runs: {sizes: *sizes, shops: 8, seeds: 42}
  follow-up: {sizes: *sizes, shops: 12, seeds: 42}
  # Claims about one instance are tested over seeds, and general claims are checked on Taillard's instances.
  single: {instances: "ta004,ta022", repeats: [20, 80, 300], seeds: 42}
  taillard: {instances: ta001-030, seeds: 42}
  nsga: {sizes: *sizes, shops: 4, seeds: 42}
  steadiness: {instances: ta001-010, seeds: "42,2026-2034"}
  tuning: {instances: "20x5#9001-9002,20x10#9001-9002,20x20#9001-9002", seeds: 9001}
  many-jobs: {instances: "ta031-032,ta041-042,ta051-052,ta061-062,ta071-072,ta081-082", seeds: 42}
  pymoo: {instances: "ta001,ta011,ta021", seeds: 42}

# The smallest difference in each measure that is worth claiming, and why.
margins:
  rpd: [0.1, "One or two time units of a 20-job makespan, which moves in whole units."]
  best_known_gap: [0.1, "A tenth of a percent, as for RPD."]
  excess: [10, "A fifth of an average operation, or 0.1% of all the work in a shop with ten machines."]
  rank: [0.25, "One place on every fourth shop."]
  win: [0.05, "One more win in twenty shops."]
  hv: [0.01, "A strip one hundredth as wide as the range of an objective, along the whole front."]
  igd_plus: [0.01, "One hundredth of the range of an objective."]
  convergence: [0.01, "One hundredth of the range of an objective."]
  nd_ratio: [0.05, "Half a point in an archive of ten."]
  spread: [0.02, "A fiftieth of the measure's usual range of 0 to 1."]
  archive: [0.5, "One more point in every second run."]
  # Of the measures in study/claims.
  rpd_area: [0.1, "As for RPD: to trail by that much throughout a run."]
  excess_area: [10, "As for excess: to trail by that much throughout a run."]
  improvement: [5, "A twentieth of the distance to the front."]
  ahead: [5, "One generation in twenty."]
  archive_points: [0.5, "One more point in every second run."]
  front_points: [0.5, "One more point in every second run."]
  front_extent: [0.1, "A tenth of a percent, as for RPD."]
  front_end_share: [5, "One point in twenty of a half of the front."]
  expert_share: [1, "One offspring in a generation of a hundred."]
  expert_utility: [0.005, "Half a place in a ranking of a hundred offspring."]
  evenness: [0.02, "About what moving two offspring in a hundred from the leading expert gives."]
  mean_diversity: [0.01, "A hundredth of the measure's range of 0 to 1."]
  mean_drift: [0.01, "A hundredth of the measure's range of 0 to 1."]

# What each preset changes.
quick:
  generations: 30
  grids:
    ten-seeds: {instances: ta001-002, seeds: "42,2026"}
    strata: {instances: "ta001,ta011,ta021", seeds: "42,2026"}
    large: {instances: ta021-022, seeds: "42,2026"}
    case: {seeds: 2026-2027}
    pilot: {instances: ta001-002}
    repeat: {instances: ta001-002, seeds: "42,2026"}
    example: {seeds: "42,2026"}
    claims: {shops: [2, 3]}
    tuned: {shops: 2}
    long-runs: {shops: 1}
    follow-up: {shops: 1}
    single: {repeats: [2, 3]}
    taillard: {instances: "ta001,ta011,ta021"}
    nsga: {shops: 1}
    steadiness: {instances: ta001-002, seeds: "42,2026"}
    tuning: {instances: "20x5#9001-9002"}
    many-jobs: {instances: "ta031-032,ta061-062"}
    pymoo: {instances: ta001-002}
full:
  grids:
    claims: {shops: [80, 300, 1200]}
    tuned: {shops: 300}
    long-runs: {shops: 50}
    follow-up: {shops: 150}
    single: {repeats: [80, 300, 1200]}
    taillard: {seeds: "42,2026-2029"}
    nsga: {shops: 10}
    steadiness: {instances: ta001-030}
    many-jobs: {instances: "ta031-035,ta041-045,ta051-055,ta061-065,ta071-075,ta081-085", seeds: "42,2026-2034"}
    pymoo: {instances: ta001-030}
