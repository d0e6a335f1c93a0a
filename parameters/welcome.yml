summary: true
study:
  quoted: [scalar, pareto, punishment, baselines, claims]
