study:
  table_methods:
    ex-pilot: [MO NB-COIN, MO SNE-COIN, "EX-NB-COIN 34:33:33", Dual-SNE]
    ex-ratio: [MO NB-COIN, "EX-NB-COIN 10:10:80", "EX-NB-COIN 20:20:60", "EX-NB-COIN 34:33:33"]
    ex-nhbsa-wo: [MO NB-COIN, "EX-NB-COIN 10:10:80", MO NHBSA/WO, "EX-NHBSA/WO 10:10:80", "EX-NHBSA/WO 20:20:60"]
    ex-nhbsa-wt: [MO NHBSA/WT, "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60"]
    ex-nb-wt: [MO NB-COIN/WT, "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34"]
  instances: ta001-005
  pilot_seeds: "42"
  seeds: 42,2026-2034
  # The study's reading of template survival on several objectives, inferred from its tables.
  # The chapter also runs the library's defaults: dominance, and no archive of survivors.
  template_survival: carried_score
  survivor_archives: [NB-COIN/WT, "EX-NHBSA/WT 10:10:80", "EX-NHBSA/WT 20:20:60",
    "EX-NB-COIN/WT 10:10:80", "EX-NB-COIN/WT 20:20:60", "EX-NB-COIN/WT 33:33:34"]
  population: 100
  generations: 400  # of the first table; the others run twice as long
  settings: {}
quick:
  instances: ta001-002
  seeds: 42,2026
  generations: 20
cost: 3900 # of the full preset, in runs of NB-COIN
