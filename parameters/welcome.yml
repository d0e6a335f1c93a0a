summary: true
study:
  quoted: [replication, scalar, pareto, punishment, baselines, claims, care-plus]
