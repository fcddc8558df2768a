#import "common.typ": *
#let study = run.sts
#let row(name, figures, prefix) = (name, ..study.titles.keys().map(key => fixed(figures.at(prefix + key), 4)))

= Graded similarity in German and English

This study fine-tunes #study.training.recipe.encoder so that a pair's cosine equals its rating. It
learns from the STS benchmark @cer2017 in English and machine-translated German (#study.passes.stsb passes), from SICK
@marelli2014 (#study.passes.sick), and from four fifths of STR-2022 @abdalla2023 (#study.passes.str). Every pair that occurs in a test or
development set, in either order or language, is removed first, and identical sentences get the top rating.

A translated pair counts in all four mixes of the two languages, and a second term of the loss draws
each sentence towards its translation. The learning rate is #study.training.recipe.learning_rate, and
on a CPU the word vectors are not updated. Each weight is then moved
#calc.round(100 * study.blend)% of the way back to its start, which regains some of what training forgot.

#if "silver" in study [
  Further passes over these pairs overfit, so a second round follows Augmented SBERT @thakur2021.
  Translated sentences from STSb's training split, Multi30k @elliott2016 and XNLI @conneau2018 are paired
  with their nearest neighbours by TF-IDF, and #study.silver.rater rates the English. None is in a test or
  development set, though the rater itself learnt from all of STSb's training split. The encoder reads
  these #count(study.silver.sources.values().sum()) model-labelled pairs once and SICK twice, and is then
  moved #calc.round(100 * study.silver.blend)% of the way back to the first round's weights.
]
#found.sts_effort

#ruled(
  ("Model", ..study.titles.values()),
  (
    row("Untuned", study.headline, "baseline_"),
    row("Fine-tuned", study.headline, "").map(strong),
    ..study.published.pairs().map(((name, figures)) => row(upper(name.first()) + name.slice(1), figures, "")),
    ("Our test pairs", ..study.titles.keys().map(key => count(study.test_pairs.at(key)))),
  ),
  [Spearman's correlation on test. The published rows are for paraphrase-multilingual-mpnet-base-v2
    and PM-AI's sts_paraphrase_xlm-roberta-base_de-en.],
)

#found.sts_gain #found.sts_published #found.sts_other_splits The two untuned rows show how far the
test sets differ. The published model also learnt from German SICK and STR, which we do not have.
#found.sts_threshold That is tuned on STSb's development pairs, with a rating of 4 or more as a
paraphrase. STSb holds MSRP test pairs, so this model is not scored on MSRP.

#plot("sts")[The encoder before and after fine-tuning.]
