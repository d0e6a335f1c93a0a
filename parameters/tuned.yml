# Written by `permeda tune`: each method's settings for each objective, and for `several` at once.
# `loss` is the tuned method's on the tuning shops, on fresh seeds, and `untuned_loss` the declared method's.
# Both are in standard deviations of a random order's value, and lower is better.
COIN:
  makespan:
    settings: {learning_rate: 0.12, good_share: 0.32, bad_share: 0.084, floor: 0.11, replacement: paired, population_per_job: 5}
    trials: 80
    loss: -4.1783
    untuned_loss: -3.9346
  flow_time:
    settings: {learning_rate: 0.017, good_share: 0.31, bad_share: 0.077, floor: 0.073, replacement: paired, population_per_job: 4}
    trials: 80
    loss: -4.415
    untuned_loss: -3.978
  idle_time:
    settings: {learning_rate: 0.24, good_share: 0.04, bad_share: 0.038, floor: 0.078, replacement: generational, population_per_job: 2}
    trials: 80
    loss: -3.4563
    untuned_loss: -3.3192
  several:
    settings: {learning_rate: 0.13, good_share: 0.043, bad_share: 0.026, floor: 0.0044, replacement: generational, pareto_survival: joint_rank, population_per_job: 3}
    trials: 80
    loss: -3.6125
    untuned_loss: -3.4024
COIN, unpunished:
  makespan:
    settings: {learning_rate: 0.95, good_share: 0.13, floor: 0.21, replacement: paired, population_per_job: 3}
    trials: 80
    loss: -4.2299
    untuned_loss: -4.1475
  flow_time:
    settings: {learning_rate: 0.015, good_share: 0.32, floor: 0.032, replacement: paired, population_per_job: 5}
    trials: 80
    loss: -4.4291
    untuned_loss: -4.2276
  idle_time:
    settings: {learning_rate: 0.062, good_share: 0.12, floor: 0.033, replacement: paired, population_per_job: 17}
    trials: 80
    loss: -3.4545
    untuned_loss: -3.3553
  several:
    settings: {learning_rate: 0.045, good_share: 0.18, floor: 0.027, replacement: paired, pareto_survival: joint_rank, population_per_job: 10}
    trials: 80
    loss: -3.6513
    untuned_loss: -3.5115
COIN/WT:
  makespan:
    settings: {learning_rate: 0.019, good_share: 0.33, bad_share: 0.12, floor: 0.0018, hole_share: 0.28, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.7376
    untuned_loss: -4.4606
  flow_time:
    settings: {learning_rate: 0.016, good_share: 0.45, bad_share: 0.19, floor: 0.087, hole_share: 0.33, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.9114
    untuned_loss: -4.7566
  idle_time:
    settings: {learning_rate: 0.037, good_share: 0.49, bad_share: 0.17, floor: 0.0099, hole_share: 0.19, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.6753
    untuned_loss: -3.5819
  several:
    settings: {learning_rate: 0.026, good_share: 0.49, bad_share: 0.047, floor: 0.0066, hole_share: 0.29, replacement: paired, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -3.9823
    untuned_loss: -3.5848
COIN/WT, unpunished:
  makespan:
    settings: {learning_rate: 0.032, good_share: 0.41, floor: 0.075, hole_share: 0.28, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.7235
    untuned_loss: -4.5088
  flow_time:
    settings: {learning_rate: 0.63, good_share: 0.47, floor: 0.071, hole_share: 0.35, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.9566
    untuned_loss: -4.8833
  idle_time:
    settings: {learning_rate: 0.012, good_share: 0.45, floor: 0.068, hole_share: 0.35, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.692
    untuned_loss: -3.6245
  several:
    settings: {learning_rate: 1.5, good_share: 0.49, floor: 0.094, hole_share: 0.3, replacement: paired, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -3.9847
    untuned_loss: -3.6957
NB-COIN:
  makespan:
    settings: {learning_rate: 0.13, good_share: 0.24, bad_share: 0.23, floor: 0.055, replacement: paired, population_per_job: 6}
    trials: 80
    loss: -4.7185
    untuned_loss: -4.6113
  flow_time:
    settings: {learning_rate: 0.26, good_share: 0.023, bad_share: 0.043, floor: 0.053, replacement: generational, population_per_job: 2}
    trials: 80
    loss: -4.8421
    untuned_loss: -4.6797
  idle_time:
    settings: {learning_rate: 0.05, good_share: 0.29, bad_share: 0.075, floor: 0.018, replacement: paired, population_per_job: 3}
    trials: 80
    loss: -3.6639
    untuned_loss: -3.5987
  several:
    settings: {learning_rate: 0.05, good_share: 0.2, bad_share: 0.18, floor: 0.0013, replacement: generational, pareto_survival: joint_rank, population_per_job: 1}
    trials: 80
    loss: -3.8852
    untuned_loss: -3.7307
NB-COIN, unpunished:
  makespan:
    settings: {learning_rate: 0.019, good_share: 0.41, floor: 0.033, replacement: paired, population_per_job: 7}
    trials: 80
    loss: -4.6967
    untuned_loss: -4.6377
  flow_time:
    settings: {learning_rate: 0.21, good_share: 0.038, floor: 0.062, replacement: paired, population_per_job: 15}
    trials: 80
    loss: -4.8143
    untuned_loss: -4.7691
  idle_time:
    settings: {learning_rate: 0.018, good_share: 0.18, floor: 0.0029, replacement: paired, population_per_job: 3}
    trials: 80
    loss: -3.6764
    untuned_loss: -3.6202
  several:
    settings: {learning_rate: 0.23, good_share: 0.095, floor: 0.012, replacement: paired, pareto_survival: joint_rank, population_per_job: 5}
    trials: 80
    loss: -3.8872
    untuned_loss: -3.7412
NB-COIN/WT:
  makespan:
    settings: {learning_rate: 0.19, good_share: 0.099, bad_share: 0.052, floor: 0.018, hole_share: 0.31, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.8175
    untuned_loss: -4.7354
  flow_time:
    settings: {learning_rate: 0.015, good_share: 0.2, bad_share: 0.12, floor: 0.15, hole_share: 0.34, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.9367
    untuned_loss: -4.8714
  idle_time:
    settings: {learning_rate: 0.02, good_share: 0.33, bad_share: 0.18, floor: 0.13, hole_share: 0.34, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.7107
    untuned_loss: -3.6872
  several:
    settings: {learning_rate: 0.12, good_share: 0.38, bad_share: 0.02, floor: 0.0016, hole_share: 0.38, replacement: paired, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -4.002
    untuned_loss: -3.7319
NB-COIN/WT, unpunished:
  makespan:
    settings: {learning_rate: 0.76, floor: 0.013, hole_share: 0.39, replacement: paired, population_per_job: 7}
    trials: 80
    loss: -4.8401
    untuned_loss: -4.7746
  flow_time:
    settings: {}
    trials: 80
    loss: -4.9535
    untuned_loss: -4.9535
  idle_time:
    settings: {learning_rate: 0.16, good_share: 0.49, floor: 0.058, hole_share: 0.29, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.703
    untuned_loss: -3.6984
  several:
    settings: {learning_rate: 0.35, good_share: 0.3, floor: 0.37, hole_share: 0.27, replacement: paired, pareto_survival: joint_rank, population_per_job: 1}
    trials: 80
    loss: -4.0131
    untuned_loss: -3.8027
CNB-COIN:
  makespan:
    settings: {learning_rate: 0.13, good_share: 0.24, bad_share: 0.23, floor: 0.055, replacement: paired, population_per_job: 6}
    trials: 80
    loss: -4.5662
    untuned_loss: -4.5067
  flow_time:
    settings: {learning_rate: 0.12, good_share: 0.18, bad_share: 0.17, floor: 0.041, replacement: paired, population_per_job: 19}
    trials: 80
    loss: -4.8187
    untuned_loss: -4.7042
  idle_time:
    settings: {learning_rate: 0.1, good_share: 0.41, bad_share: 0.083, floor: 0.037, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.616
    untuned_loss: -3.6169
  several:
    settings: {learning_rate: 0.11, good_share: 0.2, bad_share: 0.17, floor: 0.081, replacement: paired, pareto_survival: joint_rank, population_per_job: 16}
    trials: 80
    loss: -3.8296
    untuned_loss: -3.7433
CNB-COIN, unpunished:
  makespan:
    settings: {learning_rate: 0.11, good_share: 0.47, floor: 0.051, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.5742
    untuned_loss: -3.9339
  flow_time:
    settings: {learning_rate: 0.33, good_share: 0.028, floor: 0.13, replacement: paired, population_per_job: 8}
    trials: 80
    loss: -4.7302
    untuned_loss: -4.3754
  idle_time:
    settings: {learning_rate: 1.4, good_share: 0.039, floor: 0.24, replacement: paired, population_per_job: 14}
    trials: 80
    loss: -3.6441
    untuned_loss: -3.4421
  several:
    settings: {learning_rate: 1.0, good_share: 0.22, floor: 0.14, replacement: paired, pareto_survival: joint_rank, population_per_job: 3}
    trials: 80
    loss: -3.7716
    untuned_loss: -3.4454
SNE-COIN:
  makespan:
    settings: {learning_rate: 0.25, good_share: 0.022, bad_share: 0.054, floor: 0.1, replacement: generational, population_per_job: 2}
    trials: 80
    loss: -4.4481
    untuned_loss: -4.3636
  flow_time:
    settings: {learning_rate: 0.13, good_share: 0.027, bad_share: 0.025, floor: 0.061, replacement: generational, population_per_job: 3}
    trials: 80
    loss: -4.7497
    untuned_loss: -4.5565
  idle_time:
    settings: {}
    trials: 80
    loss: -3.5953
    untuned_loss: -3.5953
  several:
    settings: {learning_rate: 0.018, good_share: 0.36, bad_share: 0.099, floor: 0.021, replacement: paired, pareto_survival: joint_rank, population_per_job: 7}
    trials: 80
    loss: -3.7397
    untuned_loss: -3.6315
SNE-COIN, unpunished:
  makespan:
    settings: {learning_rate: 0.096, good_share: 0.18, floor: 0.25, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.3619
    untuned_loss: -4.3687
  flow_time:
    settings: {learning_rate: 0.034, good_share: 0.084, floor: 0.065, replacement: paired, population_per_job: 16}
    trials: 80
    loss: -4.7332
    untuned_loss: -4.6503
  idle_time:
    settings: {learning_rate: 0.019, good_share: 0.26, floor: 0.1, replacement: paired, population_per_job: 4}
    trials: 80
    loss: -3.6184
    untuned_loss: -3.6123
  several:
    settings: {learning_rate: 0.047, good_share: 0.24, floor: 0.14, replacement: paired, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -3.712
    untuned_loss: -3.6964
HNE-COIN:
  makespan:
    settings: {learning_rate: 0.12, good_share: 0.43, bad_share: 0.27, floor: 0.061, replacement: paired, population_per_job: 9}
    trials: 80
    loss: -4.7127
    untuned_loss: -4.4579
  flow_time:
    settings: {learning_rate: 0.055, good_share: 0.15, floor: 0.04, replacement: paired, population_per_job: 12}
    trials: 80
    loss: -4.9294
    untuned_loss: -4.6531
  idle_time:
    settings: {learning_rate: 0.77, good_share: 0.45, bad_share: 0.06, floor: 0.15, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.6676
    untuned_loss: -3.569
  several:
    settings: {learning_rate: 0.34, good_share: 0.25, bad_share: 0.11, floor: 0.0096, replacement: paired, pareto_survival: joint_rank, population_per_job: 5}
    trials: 80
    loss: -3.9066
    untuned_loss: -3.6572
HNE-COIN, unpunished:
  makespan:
    settings: {learning_rate: 0.015, good_share: 0.5, floor: 0.024, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.7087
    untuned_loss: -4.4612
  flow_time:
    settings: {learning_rate: 0.02, good_share: 0.29, floor: 0.014, replacement: paired, population_per_job: 4}
    trials: 80
    loss: -4.9279
    untuned_loss: -4.6674
  idle_time:
    settings: {learning_rate: 0.055, good_share: 0.27, floor: 0.09, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -3.6679
    untuned_loss: -3.5826
  several:
    settings: {learning_rate: 0.096, good_share: 0.13, floor: 0.014, replacement: paired, pareto_survival: joint_rank, population_per_job: 13}
    trials: 80
    loss: -3.8852
    untuned_loss: -3.6755
CNE-COIN:
  makespan:
    settings: {learning_rate: 0.88, good_share: 0.39, bad_share: 0.025, floor: 0.2, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.5233
    untuned_loss: -4.3238
  flow_time:
    settings: {learning_rate: 0.26, good_share: 0.035, bad_share: 0.035, floor: 0.012, replacement: generational, population_per_job: 6}
    trials: 80
    loss: -4.7956
    untuned_loss: -4.5681
  idle_time:
    settings: {learning_rate: 0.83, good_share: 0.27, bad_share: 0.038, floor: 0.17, replacement: paired, population_per_job: 3}
    trials: 80
    loss: -3.6195
    untuned_loss: -3.5646
  several:
    settings: {learning_rate: 0.05, good_share: 0.34, bad_share: 0.37, floor: 0.0026, replacement: generational, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -3.7869
    untuned_loss: -3.6066
CNE-COIN, unpunished:
  makespan:
    settings: {learning_rate: 0.093, good_share: 0.28, floor: 0.18, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.5721
    untuned_loss: -4.1342
  flow_time:
    settings: {learning_rate: 0.0092, good_share: 0.5, floor: 0.02, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.8288
    untuned_loss: -4.5202
  idle_time:
    settings: {learning_rate: 0.054, good_share: 0.24, floor: 0.033, replacement: paired, population_per_job: 3}
    trials: 80
    loss: -3.6687
    untuned_loss: -3.5196
  several:
    settings: {learning_rate: 0.18, good_share: 0.16, floor: 0.074, replacement: paired, pareto_survival: joint_rank, population_per_job: 3}
    trials: 80
    loss: -3.7807
    untuned_loss: -3.5327
EHBSA/WO:
  makespan:
    settings: {selection_share: 0.68, bias: 0.033, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.2292
    untuned_loss: -3.7311
  flow_time:
    settings: {selection_share: 0.14, bias: 0.0093, replacement: paired, population_per_job: 20}
    trials: 80
    loss: -4.4584
    untuned_loss: -3.7229
  idle_time:
    settings: {selection_share: 0.14, bias: 0.065, replacement: paired, population_per_job: 9}
    trials: 80
    loss: -3.4629
    untuned_loss: -3.2618
  several:
    settings: {selection_share: 0.07, bias: 0.028, replacement: paired, pareto_survival: joint_rank, population_per_job: 17}
    trials: 80
    loss: -3.5974
    untuned_loss: -3.1562
EHBSA/WT:
  makespan:
    settings: {selection_share: 0.59, bias: 0.054, hole_share: 0.34, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.748
    untuned_loss: -4.4385
  flow_time:
    settings: {selection_share: 0.28, bias: 0.08, hole_share: 0.31, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.9723
    untuned_loss: -4.8098
  idle_time:
    settings: {selection_share: 0.063, bias: 0.0049, hole_share: 0.3, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -3.6748
    untuned_loss: -3.5971
  several:
    settings: {selection_share: 0.21, bias: 0.018, hole_share: 0.3, replacement: paired, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -3.9487
    untuned_loss: -3.6285
NHBSA/WO:
  makespan:
    settings: {selection_share: 0.057, bias: 0.27, replacement: paired, population_per_job: 4}
    trials: 80
    loss: -4.5083
    untuned_loss: -4.1886
  flow_time:
    settings: {selection_share: 0.28, bias: 0.25, replacement: paired, population_per_job: 8}
    trials: 80
    loss: -4.755
    untuned_loss: -4.4604
  idle_time:
    settings: {selection_share: 0.031, bias: 0.16, replacement: paired, population_per_job: 11}
    trials: 80
    loss: -3.6239
    untuned_loss: -3.4876
  several:
    settings: {selection_share: 0.082, bias: 0.072, replacement: paired, pareto_survival: joint_rank, population_per_job: 14}
    trials: 80
    loss: -3.8001
    untuned_loss: -3.5533
NHBSA/WT:
  makespan:
    settings: {selection_share: 0.34, bias: 0.26, hole_share: 0.3, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.7486
    untuned_loss: -4.6458
  flow_time:
    settings: {selection_share: 0.32, bias: 0.11, hole_share: 0.32, replacement: paired, population_per_job: 5}
    trials: 80
    loss: -4.9132
    untuned_loss: -4.8464
  idle_time:
    settings: {selection_share: 0.22, bias: 0.16, hole_share: 0.23, replacement: paired, population_per_job: 3}
    trials: 80
    loss: -3.6893
    untuned_loss: -3.6757
  several:
    settings: {selection_share: 0.32, bias: 0.27, hole_share: 0.26, replacement: paired, pareto_survival: joint_rank, population_per_job: 1}
    trials: 80
    loss: -3.9619
    untuned_loss: -3.7467
ROSE/WT:
  makespan:
    settings: {selection_share: 0.058, window: 1, position_power: 1.7, relation_power: 2.2, hole_share: 0.29, replacement: paired, population_per_job: 1}
    trials: 80
    loss: -4.8469
    untuned_loss: -4.5049
  flow_time:
    settings: {selection_share: 0.21, window: 10, position_power: 1.9, relation_power: 1.2, hole_share: 0.37, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -4.9957
    untuned_loss: -4.6539
  idle_time:
    settings: {selection_share: 0.057, window: 3, position_power: 0.76, relation_power: 1.3, hole_share: 0.36, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -3.7318
    untuned_loss: -3.5395
  several:
    settings: {selection_share: 0.11, position_power: 2.0, relation_power: 2.9, hole_share: 0.28, replacement: paired, pareto_survival: joint_rank, population_per_job: 5}
    trials: 80
    loss: -4.0013
    untuned_loss: -3.5447
GM-EDA:
  makespan:
    settings: {selection_share: 0.051, least_q: 0.27, replacement: paired, population_per_job: 20}
    trials: 80
    loss: -4.7627
    untuned_loss: -4.4288
  flow_time:
    settings: {selection_share: 0.11, least_q: 0.047, replacement: paired, population_per_job: 11}
    trials: 80
    loss: -4.8303
    untuned_loss: -4.4273
  idle_time:
    settings: {selection_share: 0.032, least_q: 0.2, replacement: paired, population_per_job: 19}
    trials: 80
    loss: -3.6332
    untuned_loss: -3.27
  several:
    settings: {selection_share: 0.21, least_q: 0.25, replacement: generational, population_per_job: 2}
    trials: 80
    loss: -3.7924
    untuned_loss: -3.5274
RK-EDA:
  makespan:
    settings: {selection_share: 0.11, least_deviation: 0.053, replacement: paired, population_per_job: 19}
    trials: 80
    loss: -4.8129
    untuned_loss: -4.7621
  flow_time:
    settings: {selection_share: 0.079, least_deviation: 0.0085, replacement: paired, population_per_job: 16}
    trials: 80
    loss: -4.8881
    untuned_loss: -4.7569
  idle_time:
    settings: {selection_share: 0.35, least_deviation: 0.0061, replacement: paired, population_per_job: 13}
    trials: 80
    loss: -3.6615
    untuned_loss: -3.5996
  several:
    settings: {selection_share: 0.14, least_deviation: 0.045, replacement: generational, pareto_survival: joint_rank, population_per_job: 20}
    trials: 80
    loss: -3.8704
    untuned_loss: -3.794
PL-EDA:
  makespan:
    settings: {selection_share: 0.48, mm_steps: 4, pseudo_wins: 0.68, replacement: paired, population_per_job: 4}
    trials: 80
    loss: -4.775
    untuned_loss: -3.6026
  flow_time:
    settings: {selection_share: 0.065, mm_steps: 3, pseudo_wins: 0.35, replacement: paired, population_per_job: 17}
    trials: 80
    loss: -4.8688
    untuned_loss: -3.7077
  idle_time:
    settings: {selection_share: 0.031, mm_steps: 2, pseudo_wins: 0.002, replacement: generational, population_per_job: 16}
    trials: 80
    loss: -3.6393
    untuned_loss: -3.1316
  several:
    settings: {selection_share: 0.037, mm_steps: 1, pseudo_wins: 0.15, replacement: generational, population_per_job: 13}
    trials: 80
    loss: -3.8309
    untuned_loss: -3.0214
ROSE/WO:
  makespan:
    settings: {selection_share: 0.3, window: 8, position_power: 0.73, relation_power: 1.2, replacement: paired, population_per_job: 6}
    trials: 80
    loss: -4.7634
    untuned_loss: -3.84
  flow_time:
    settings: {selection_share: 0.092, window: 4, position_power: 0.96, relation_power: 0.93, replacement: paired, population_per_job: 13}
    trials: 80
    loss: -4.9266
    untuned_loss: -3.8514
  idle_time:
    settings: {selection_share: 0.041, window: 9, position_power: 1.1, relation_power: 0.6, replacement: paired, population_per_job: 20}
    trials: 80
    loss: -3.6828
    untuned_loss: -3.22
  several:
    settings: {selection_share: 0.12, window: 8, position_power: 1.2, relation_power: 0.4, replacement: paired, pareto_survival: joint_rank, population_per_job: 19}
    trials: 80
    loss: -3.8869
    untuned_loss: -3.115
CARE/WT:
  makespan:
    settings: {selection_share: 0.098, bias: 0.15, window: 7, position_power: 1.3, relation_power: 2.1, memory: 0.51, temperature: 0.62, least_share: 0.14, hole_share: 0.42, replacement: paired, population_per_job: 6}
    trials: 80
    loss: -4.7965
    untuned_loss: -4.6477
  flow_time:
    settings: {selection_share: 0.065, bias: 0.0028, window: 6, position_power: 2.5, relation_power: 2.3, memory: 0.51, temperature: 0.17, least_share: 0.15, hole_share: 0.32, replacement: paired, population_per_job: 6}
    trials: 80
    loss: -4.9222
    untuned_loss: -4.8134
  idle_time:
    settings: {selection_share: 0.55, bias: 0.2, window: 10, position_power: 0.59, relation_power: 1.9, memory: 0.87, temperature: 0.38, least_share: 0.22, hole_share: 0.34, replacement: paired, population_per_job: 2}
    trials: 80
    loss: -3.6902
    untuned_loss: -3.654
  several:
    settings: {selection_share: 0.82, bias: 0.22, position_power: 2.3, relation_power: 0.95, memory: 0.53, temperature: 0.084, least_share: 0.053, hole_share: 0.33, replacement: paired, pareto_survival: joint_rank, population_per_job: 2}
    trials: 80
    loss: -3.9818
    untuned_loss: -3.753
