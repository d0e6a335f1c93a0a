study:
  instances: ta001-020
  seeds: 42,2026-2034
  strata_instances: ta001-030
  strata_seeds: 42,2026-2029
  pilot_instances: ta001-010
  pilot_seeds: 42,2026-2034
  followup_instances: ta001-030
  followup_seeds: 42,2026-2027
  case: ta022
  example: ta004
  # The study's reading of template survival on several objectives, inferred from its tables.
  # Each claim that it touches is also judged under the library's defaults.
  template_survival: carried_score
  survivor_archives: [COIN/WT, NB-COIN/WT,
    "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60", "EX-NHBSA/WT 33:33:34",
    "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34"]
  population: 100
  generations: 400
  settings: {}
  key_claims: [C03, C02, C04, C21, C51, C35]
# Six instances are the fewest that can decide a test.
quick:
  instances: ta001-006
  seeds: "42"
  strata_instances: ta001-002,ta011-012,ta021-022
  strata_seeds: "42"
  pilot_instances: ta001-006
  pilot_seeds: "42"
  followup_instances: ta001-006
  followup_seeds: "42"
  generations: 30
full:
  pilot_instances: ta001-030
  followup_seeds: 42,2026-2034
cost: 120000 # of the full preset, in runs of NB-COIN
