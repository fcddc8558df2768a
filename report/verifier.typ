#import "common.typ": *
#let study = run.verifier

= A verifier for the hard pairs

This further study adds a second stage. A cross-encoder, #study.training.recipe.encoder, reads both
texts as one sequence, so that each word can attend to the other text. Its first stage is the
#study.base, a separate model from the one above, so the cosine figures in this chapter are its own.
Both stages run with 8-bit weights.

The verifier starts from a model of entailment and is fine-tuned on Quora's pairs, PAWS @zhang2019,
entailment and minimal-edit corpora, and contrast sets that give each kind of change under both
labels. Without the latter it could learn that any changed word means no. The mix also holds
loosely worded tickets and reports, so that a minor detail does not count as a change, and some unrelated
pairs. #found.verifier_effort
#found.verifier_gate Numbers, measures and clock times are first put in one spelling. A logistic regression, fitted on a validation mix of domains, turns its score,
the cosine and the word overlap into one probability, and a pair is uncertain from
#fixed(study.rule.band.low, 2) to #fixed(study.rule.band.high, 2).

#ruled(
  ("Test set", "Pairs", "Majority", "Cosine rule", "With the verifier", "95% interval"),
  study.sets.pairs().map(((name, s)) => (
    name, count(s.pairs), points(s.majority), points(s.cosine), strong(points(s.verified)),
    s.interval.map(points).join("–"),
  )),
  [Accuracy in percent, at one operating point. The last three sets are model-labelled.],
)

#found.verifier_traps #found.verifier_paws #found.verifier_qqp #found.verifier_picks
#found.verifier_weakest #found.verifier_band

#plot("verifier_kinds")[Accuracy by kind on the written held-out pairs.]

The written test pairs were kept apart from the training sets, but the same language model wrote
both, so they probably overstate the accuracy on hard pairs from other hands. A first stage built on
all-MiniLM also saw Quora questions in pretraining.
