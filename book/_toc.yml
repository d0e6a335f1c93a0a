# A chapter is chapters/NAME.py and one line here.
format: jb-book
root: welcome
parts:
  - caption: Problem and methods
    chapters:
      - file: objectives
      - file: coin
      - file: comparators
  - caption: The study's evidence
    chapters:
      - file: scalar
      - file: pareto
      - file: rose
      - file: care
      - file: ex-coin
      - file: replication
      - file: imported
  - caption: Beyond the study
    chapters:
      - file: representations
      - file: punishment
      - file: claims
      - file: rose-ablations
      - file: care-ablations
      - file: ex-ablations
      - file: baselines
      - file: care-plus
      - file: conclusions
  - caption: Manual
    chapters:
      - file: manual/building
      - file: manual/study
      - file: manual/commands
      - file: manual/methods
      - file: manual/instances
      - file: manual/experiments
      - file: manual/own-model
      - file: manual/own-problem
      - file: manual/tuning
      - file: manual/analysis
      - file: manual/claims
      - file: manual/chapters
      - file: manual/paper
      - file: manual/cluster
      - file: manual/publishing
      - file: manual/speed
      - file: manual/architecture
  - caption: Sources
    chapters:
      - file: references
