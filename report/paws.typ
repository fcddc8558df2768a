#import "common.typ": *
#let ways = run.paws.ways

== One vector a sentence, trained on word order

PAWS's pairs share nearly all their words, so an encoder that has not seen such pairs cannot tell
them apart. To see how far training mends that, we follow a published recipe: mean pooling, the plain
contrastive loss with a margin of 0.5, 64 tokens, batches of 16 and two epochs#if not run.paws.training.recipe.dropout [,
though with dropout off to save time on a CPU]. #found.paws_effort

#ruled(
  ("Scored", "Accuracy", "Threshold", "F1", "Threshold", "Precision", "Recall", "AP", "MCC"),
  (published_way: "Published way", honest_way: "On test", untuned: "Untuned, on test").pairs().map(((key, name)) => {
    let w = ways.at(key)
    (name, ..(w.accuracy, w.accuracy_threshold, w.f1, w.f1_threshold, w.precision, w.recall, w.ap, w.mcc).map(v => fixed(v, 3)))
  }),
  [The siamese model on PAWS. The published way tunes both thresholds on a tenth held out from
    training, and scores that tenth. On test, they come from PAWS's validation split.],
)

#found.paws_honest #found.paws_published #found.paws_comparable
#if run.verifier != none [The verifier reaches #percent(run.verifier.sets.PAWS.verified) on that test split.]
