#import "common.typ": *
#show: document-style.with(cover.title + ": viva questions")

#text(19pt, accent, strong[Viva questions and answers])

#cover.title \
#cover.author · #cover.course

#let number = counter("question")
#let ask(question, answer) = block(breakable: false, above: 1.2em)[
  #number.step()
  #strong[#context number.display(). #question] \
  #answer
]

= The task and the data

#ask[What did you build, and how well does it work?][
  A detector that turns each of two sentences into a vector, and calls them paraphrases if the cosine
  of the vectors reaches #fixed(band.threshold, 2). #found.headline
]
#ask[What data did you use, and who labelled it?][
  #if qqp [Quora Question Pairs, with the labels that Quora released.] else if source.kind == "sample" [
    The project's demonstration sample, which is model-written and model-labelled.
  ] else [The file #raw(source.file), with the labels that it holds.]
  #found.splits #found.cleaning
]
#ask[Why not just count shared words?][
  The same words can mean different things, and different words the same. #found.keywords
  #found.against_words
]
#ask[Are the classes balanced, and does that matter?][
  #found.balance Always giving the commoner answer scores #percent(test.systems.majority.accuracy), so
  accuracy has to be read against that floor. I also report F1, and MCC, which is zero for any
  constant answer.
]
#ask[How do you know that the test data did not leak into training?][
  Pairs are compared regardless of order and letter case before the splits are fixed. #found.leakage
  #if run.data.splits.test.share_with_seen_text > 0 { found.unseen }
]

= The model

#ask[What makes the network siamese?][
  Both texts go through the same encoder with the same weights. The score is therefore symmetric, and
  a text's vector can be stored and compared with many others.
]
#ask[Which encoder is it, and could it have seen your test data?][#found.encoder #found.pretraining]
#ask[Why mean pooling, and not the first token's vector?][
  The mean draws on every token and gives #run.training.dimensions numbers for a text of any length.
  It is the default of Sentence-BERT. I did not compare the two myself.
]
#ask[Why cosine, and not Euclidean distance?][
  Cosine ignores the vectors' lengths and always lies between −1 and 1, so one threshold can serve all
  pairs. On unit vectors the two rank pairs identically, since $norm(u - v)^2 = 2 - 2 cos(u, v)$.
]
#ask[Explain your loss function.][
  With $d = 1 - cos(u, v)$, a paraphrase costs $d^2$ and any other pair $max(0, m - d)^2$. Only the
  hard pairs of a batch count: those ranked on the wrong side of some pair with the other label.
]
#ask[What does the margin do?][
  With $m = #recipe.margin$, a non-paraphrase stops costing anything once its cosine is below
  #fixed(1 - recipe.margin, 2). Without a margin the model would spend its effort on pushing apart
  pairs that are already easy.
]
#ask[Why not a cross-encoder?][
  It can compare the texts word by word, but needs one pass for every pair. Finding duplicates among
  10,000 texts takes about 50 million passes with it, and 10,000 with a siamese network.
  #if run.verifier != none [As a second stage it is affordable. #found.verifier_traps]
]

= Training

#ask[How did you train it, and how did you choose the settings?][
  With AdamW, batches of #recipe.batch_size, a peak learning rate of #recipe.learning_rate and a linear
  decay. The run does no search over these; they were set before it. #found.effort
]
#ask[What did fine-tuning change?][#found.separation #found.against_untuned]
#ask[Did it overfit?][#found.fit #found.learning]
#ask[What happens to long texts?][
  #found.lengths #found.truncation In use, the detector says "uncertain" for a text too long to read
  whole.
]

= The threshold

#ask[How did you choose the threshold?][
  I tried one between every two distinct validation scores. #found.threshold #found.plateau
]
#ask[Why not choose it on the test split?][
  The best of many thresholds on a sample is partly luck, so its score on that same sample is too
  high. F1 is #points(run.threshold.validation.f1) on the split that chose it and
  #points(run.headline.test_f1) on the test split, and only the second is an unbiased estimate.
]
#ask[What is the uncertain band for?][
  To pass close calls to a person. #found.band #found.band_test
]
#ask[Is the similarity a probability?][
  No. A logistic curve fitted on the validation split turns it into one. #found.calibration That holds
  only for data with a similar share of paraphrases.
]

= Results and limits

#ask[Which errors does it make, and what if false yeses were costly?][
  #found.errors If merging two different questions did more harm than missing a duplicate, I would
  raise the threshold until validation precision was high enough, and accept the lower recall.
]
#ask[How certain are your figures?][
  Resampling the test pairs 1,000 times gives a 95% interval of
  #test.systems.tuned.intervals.f1.map(points).join(" to ") for F1. It does not cover the randomness of
  training, because I used one seed.
]
#ask[Does it work on other kinds of text?][
  #found.msrp #found.at("msrp_untuned", default: "") For a new domain I would label a few hundred
  pairs and tune the threshold again.
]
#ask[Where does it fail, and why?][
  #found.kinds #found.tricky #found.tricky_kinds Each text is averaged into one vector before it meets
  the other, so a difference of one word is easily lost.
]
#if run.paws != none {
  ask[Can one vector a sentence learn word order at all?][
    #found.paws_effort #found.paws_honest #found.paws_comparable
  ]
}
#ask[What would you do next?][
  #if run.verifier == none [Add a cross-encoder that rereads the pairs which cosine cannot rule out,] else [
    Test the verifier on hard pairs that people wrote,
  ]
  train the encoder on minimal edits of both labels, and repeat the run with several seeds.
]
#ask[Could someone else reproduce this?][
  Yes: #raw(run.command), with seed #recipe.seed, at commit #run.training.provenance.commit. The same
  machine gives the same figures; other hardware rounds differently and gives slightly different ones.
]
