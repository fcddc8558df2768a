#import "common.typ": *
#show: document-style.with(cover.title)
#set heading(numbering: "1.1")
#set math.equation(numbering: "(1)")

#let scores(comparison, caption) = ruled(
  ("System", ..run.figure_names.values()),
  run.system_names.pairs().map(((key, name)) => {
    let system = comparison.systems.at(key)
    let style = if key == "tuned" { strong } else { it => it }
    (style(name), ..run.figure_names.keys().map(figure => [
      #style(points(system.at(figure))) \
      #text(7.5pt, luma(90), system.intervals.at(figure).map(points).join(if system.intervals.at(figure).first() < 0 { " to " } else { "–" }))
    ]))
  }),
  caption,
)
#let clipped(text) = {
  let clusters = text.clusters()
  if clusters.len() > 240 { clusters.slice(0, 240).join() + "…" } else { text }
}
#let mistakes(rows, caption) = ruled(
  ("First text", "Second text", "Same?", "Cosine"),
  rows.map(m => (clipped(m.text_a), clipped(m.text_b), ("no", "yes").at(m.label), fixed(m.similarity, 2))),
  caption,
  columns: (1fr, 1fr, auto, auto),
  align: (left, left, center, right),
)

#page(numbering: none)[
  #v(3cm)
  #align(center)[
    #set par(justify: false)
    #text(24pt, accent, hyphenate: false, strong(cover.title))
    #v(0.8cm)
    #text(14pt, cover.author)

    #cover.course

    #run.training.provenance.date
  ]
  #v(2cm)
  #pad(x: 1.2cm)[
    #align(center, strong[Abstract])

    This report studies whether one vector per sentence is enough to tell when two sentences mean
    the same. A siamese transformer is fine-tuned with a contrastive loss on
    #count(run.headline.train_pairs) pairs from #source.name, and a pair counts as a paraphrase when
    the cosine of its two vectors reaches #fixed(band.threshold, 2), a threshold chosen on
    validation data. #found.encoder #found.headline #found.against_untuned
    #if qqp { found.pretraining } #if run.evaluation.msrp != none { found.msrp } Pairs near the threshold are reported as
    uncertain, and a set of deliberately hard pairs probes where the method breaks down.
  ]
]
#page(numbering: none, outline(depth: 2))
#counter(page).update(1)

= Introduction

A forum that recognises a repeated question can point to the answer that it already has, and a help
desk can merge two tickets about one fault. Both need to decide whether two sentences mean the same.
Counting shared words is not enough. "How can I improve my English speaking skills?" and "What are
the best ways to get better at spoken English?" have one word in common and ask the same thing,
while "How do I convert miles to feet?" and "How do I convert feet to miles?" have all their words in
common and do not.

This study trains a network to place sentences in a vector space so that closeness stands for
sameness of meaning, and asks three questions. How does it compare with word overlap, and with the
same network before fine-tuning? Where should the line between yes and no be drawn, and what is
gained by declining to answer near it? And which kinds of pair does it still get wrong?

= Related work

Paraphrase identification became a standard task with the Microsoft Research Paraphrase Corpus
(MSRP), 5,801 pairs of news sentences labelled by human judges @dolan2005. Quora later released over
400,000 pairs of questions marked as duplicates or not @iyer2017, and both corpora became part of the
GLUE benchmark @wang2019.

BERT @devlin2019 treats the task by reading both sentences as one input. Such a _cross-encoder_ can
compare them word by word, but has to be run again for every pair, which is too slow for searching a
large collection. A _siamese_ network applies the same weights to each input separately and compares
the outputs. The idea goes back to signature verification @bromley1993, and the contrastive loss used
here to work on dimensionality reduction @hadsell2006. Sentence-BERT @reimers2019 joined the two
lines, pooling BERT's outputs into sentence vectors that can be compared by cosine; it is the design
that this study follows. Distilled encoders such as MiniLM @wang2020 make it affordable without a GPU.

Good scores on these corpora can hide a reliance on shared words. PAWS @zhang2019 showed this with
pairs that have nearly the same words in another order, on which models trained on Quora's pairs do
badly. That finding motivates the failure analysis in @failures.

= Data

#if qqp [
  The pairs come from Quora Question Pairs (QQP) @iyer2017 as distributed with GLUE, with the labels
  that Quora released. GLUE hides its test labels, so its validation split serves as the test split
  here. This study's validation split is 3% of the training rows that were read, picked by a hash of
  each pair's text.
] else [
  #if source.kind == "sample" [
    The pairs come from #raw(source.file), the project's small demonstration set. A language model
    wrote and labelled them, so the results show that the method works end to end, not how it would
    fare on text that people wrote.
  ] else [
    The pairs and their labels come from the file #raw(source.file).
  ]
  A hash of each pair's text assigns it to training, validation or test, in the proportions of about
  70, 15 and 15.
]
The hash ignores letter case and the order of the two texts, so a pair cannot reach two splits in
different guises. #found.cleaning #found.splits

@balance describes the training split. #found.balance #found.lengths #found.leakage #if run.data.splits.test.share_with_seen_text > 0 [
  A model could profit from having met a text before, so @results also looks at the pairs in which
  both texts are new.
]

#plot("balance")[Labels and text lengths in the training split.] <balance>

@overlap shows how far shared words go as evidence. Word overlap is the Jaccard index: the number of
words in both texts, divided by the number in either. #found.overlap #found.keywords Wherever the two
distributions overlap, no rule on this number alone can separate the labels.

#plot("overlap")[Word overlap by label in the training split.] <overlap>

= Method

== Architecture

#let stage(body, fill: luma(240)) = box(fill: fill, inset: 7pt, radius: 3pt, body)
#figure(
  text(9.5pt, grid(
    columns: 9,
    align: center + horizon,
    gutter: 6pt,
    [text A], $->$, stage(fill: accent.lighten(85%))[encoder], $->$, stage[mean pooling], $-> u$,
    grid.cell(rowspan: 3, stage[$cos(u, v)$]), grid.cell(rowspan: 3, $->$), grid.cell(rowspan: 3)[verdict],
    [], [], emph[same weights], [], [], [],
    [text B], $->$, stage(fill: accent.lighten(85%))[encoder], $->$, stage[mean pooling], $-> v$,
  )),
  caption: [The siamese network.],
) <siamese>

Both texts pass through one encoder (@siamese). #found.encoder It gives each of a text's $n$ tokens a
vector $h_i$. Their mean is the text's vector, and the score of a pair is the cosine of its two
vectors:

$ u = 1 / n sum_(i = 1)^n h_i, quad s = (u dot v) / (norm(u) norm(v)). $

Because the weights are shared, the score does not depend on the order of the texts, and each text
needs encoding only once however many others it is compared with.

== Loss

#block(sticky: true)[
  With distance $d = 1 - s$, label $y in {0, 1}$ and margin $m = #recipe.margin$, the contrastive
  loss of a pair is
]

$ ell = y d^2 + (1 - y) max(0, m - d)^2. $

It draws paraphrases together and pushes other pairs apart until they are a margin away. Only the
hard pairs of each batch count: paraphrases that score below some non-paraphrase, and non-paraphrases
that score above some paraphrase. Pairs that are already in the right order thus leave the weights
alone.

== Training

The optimiser is AdamW, with #recipe.batch_size pairs a step and dropout
#if recipe.dropout [on] else [off]. The learning rate rises to #recipe.learning_rate over the first
#calc.round(100 * recipe.warmup)% of the #count(run.training.steps) steps, then falls linearly to
zero. #found.effort #found.truncation The weights after the last step are the ones evaluated.

@learning follows the training. #found.learning #found.fit @separation shows the effect on the scores themselves. #found.separation

#plot("learning")[Loss and average precision during training, on #count(calc.min(1000, run.data.splits.validation.pairs)) validation pairs.] <learning>
#plot("separation")[Similarities of the validation pairs, before and after fine-tuning.] <separation>

= Threshold analysis

A threshold turns the score into a decision. One was tried between every two distinct validation
scores, and the one with the highest F1 was kept (@sweep). F1, the harmonic mean of precision and
recall, is high only if the model both finds the paraphrases and is right when it claims one.
#found.threshold #found.plateau

#plot("sweep")[The sweep on the validation split. The shaded strip is the uncertain band.] <sweep>

A cosine is not a probability, so a logistic curve fitted on the validation split maps one to the
other @platt1999 (@calibration). #found.calibration

#plot("calibration")[Precision against recall, and calibration, on the validation split.] <calibration>

A score just above the threshold is hardly better evidence than one just below it. The detector
therefore declines to decide from 0.10 below the threshold to 0.05 above it, widths that were fixed
in advance. #found.band @band shows what other widths would give. #found.band_test All other figures
in this report use the forced yes or no.

#plot("band")[Accuracy against the share of pairs left undecided, on the validation split.] <band>

= Results <results>

The model is compared with four baselines: always giving the scored set's commoner label, Jaccard
overlap, the cosine of TF-IDF vectors, and the same encoder before fine-tuning. Each baseline with a
score gets its own best-F1 threshold from the validation split. Besides accuracy and F1, the tables
give average precision (AP), which needs no threshold, and the Matthews correlation (MCC), which is
zero for any constant answer. Intervals come from 1,000 bootstrap resamples of the pairs @efron1993;
those of a difference resample both systems' answers together. A difference is claimed only if
McNemar's exact test also gives $p < 0.05$.

#if run.evaluation.msrp != none [== The test split]

#found.headline #found.against_untuned #found.against_words #found.errors
@accuracy sets the systems side by side, and @confusion shows which way the errors go.
#if qqp { found.pretraining }

#scores(test)[Results on the #count(test.pairs) test pairs, in percent, with 95% intervals.]

#if qqp [
  For scale, a BERT-base cross-encoder trained on all of GLUE's pairs reaches about 91% on this split.
  It reads both texts together, so it cannot store one vector a text, and this model gives up accuracy
  for that ability.
]

#found.unseen
#if run.evaluation.unseen != none and run.evaluation.unseen.pairs < test.pairs [
  This subset can differ from the whole in its balance of labels, which moves accuracy and F1 by
  itself, so a difference between the two is not a measure of memorisation alone.
]

#plot("accuracy")[Accuracy of each system, with 95% intervals.] <accuracy>
#plot("confusion")[The fine-tuned model's answers against the labels. Shares are of each row.] <confusion>

#if run.evaluation.msrp != none [
  == Another domain

  MSRP's test split differs from the training data in two ways. Its texts are news statements, not
  questions, and #percent(run.evaluation.msrp.positive_share) of its pairs are paraphrases. Nothing
  was trained or tuned on it. #found.msrp #found.msrp_untuned Since always answering yes earns a high
  F1 on this corpus, MCC is the more telling column of @msrp.

  #scores(run.evaluation.msrp)[Results on MSRP at the thresholds chosen on QQP, in percent.] <msrp>
]

= Failure modes <failures>

Rules on the words sort the test pairs into overlapping kinds: for instance, "negation" means that
only one of the texts is negated, and "word sense" that both hold the same word from a list of
ambiguous ones (@kinds). #found.kinds The rules describe a pair's surface and do not prove what caused an
error.

#plot("kinds")[Error rate by kind of test pair, with Wilson intervals.] <kinds>

#if run.failures.mistakes == none [
  The most confident mistakes on the test split quote the corpus, whose terms do not allow this copy
  of the report to reproduce them.
] else if run.failures.mistakes.len() > 0 [
  @confident lists the test pairs on which the model disagrees most firmly with the label. Such a
  list collects doubtful labels as well as errors of the model.

  #mistakes(run.failures.mistakes)[The most confident mistakes. "Same?" is the label.] <confident>
]

Natural data seldom isolates one difference, so the model was also given
#run.failures.tricky.overall.pairs short pairs that do (@tricky). They are model-written and model-labelled,
and serve as a probe, not as an estimate of everyday accuracy. #found.tricky #found.tricky_kinds

#plot("tricky")[Error rate by kind of tricky pair, with Wilson intervals.] <tricky>

#if run.failures.tricky.mistakes.len() > 0 [
  @worst gives the worst mistake of each kind. Errors on pairs that share most of their words are
  what the architecture predicts: each text is reduced to an average before it meets the other, so a
  single "not" or a swap of two names has to survive that average to be noticed. A missed
  paraphrase has the opposite cause: two wordings that training never taught the encoder to equate.

  #mistakes(run.failures.tricky.mistakes)[The worst mistake of each kind of tricky pair.] <worst>
]

#for study in ("verifier", "paws", "static", "sts", "greek") {
  if run.at(study) != none { include study + ".typ" }
}

= Limits

/ Sentences only: The siamese model was trained on at most #recipe.max_tokens tokens of a text. In a
  long passage, the mean over all tokens dilutes the one sentence that differs.
/ Word sense: A short sentence gives little context to tell a river bank from a savings bank, and the
  training objective never asks for that distinction directly.
/ Negation and scope: "All" against "some", or an added "not", changes what a sentence claims and
  hardly changes its topic. One cosine has to express both kinds of closeness.
/ Domain: The threshold and the probabilities fit #source.name. On text of another style, or with
  another share of paraphrases, they have to be tuned again.
  #if run.evaluation.msrp == none { found.msrp }
/ Evidence: The intervals cover the sampling of test pairs, not the randomness of training, for there
  was a single seed. Errors in the labels were not measured.

= Future work

#if run.verifier == none [
  The most direct remedy for negation and word order is a second stage: a cross-encoder that rereads
  only the pairs which the cosine cannot rule out.
] else [
  The verifier should be tested on hard pairs that people wrote and labelled.
]
Training the encoder itself on minimal edits of both labels @kaushik2020 would show how much of the
weakness lies in the data and how much in the single vector. Several seeds would put an interval on
the training, and a sample of labelled pairs from a new domain would show how much of any loss there
is mended by moving the threshold alone.

= Conclusion

A siamese encoder, a cosine and one threshold make a paraphrase detector that is simple to explain
and cheap to run. #found.headline #found.against_untuned #found.band_test #found.tricky #if run.verifier != none [
  A cross-encoder as a second stage mends much of that. #found.verifier_traps
] An average score
should therefore be read together with the kinds of pair that an application will meet.

= Reproducing this report

Five notebooks compute every number in the main study, and this document is rendered from their
results. With the settings below in `project.yml`, the command repeats the run; the same seed on the
same machine gives the same figures.

#ruled(
  ("Item", "Value"),
  (
    ("Command", raw(run.command)),
    ("Commit", run.training.provenance.commit),
    ("Encoder", recipe.encoder),
    ("Settings", [epochs #recipe.epochs, batch #recipe.batch_size, learning rate #recipe.learning_rate, margin #recipe.margin, warm-up #recipe.warmup, dropout #json.encode(recipe.dropout), at most #recipe.max_tokens tokens]),
    ("Seed", str(recipe.seed)),
    ("Training pairs", count(run.headline.train_pairs)),
    ("Hardware", run.training.hardware + ", " + run.training.precision),
    ("Versions", run.training.provenance.versions.pairs().map(pair => pair.join(" ")).join(", ")),
  ),
  [The run behind this report.],
  columns: (auto, 1fr),
  align: left,
)

#bibliography("references.bib", title: "References", style: "ieee")
