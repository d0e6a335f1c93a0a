summary: true
study:
  # The claim on which each way of publishing the first paper rests.
  journal_claim: C22
  focused_claim: C03
