# The slides after the title slide. {name} stands for one of the run's findings
# (lib/paradetect/lab/findings.py), and {run[...]} for a value in its results.json.
# A slide has bullets, notes, and at most one of: a figure, a table, or the network's diagram.
# Its bullets go below that, or `beside` a figure.
# One with `needs` is left out of a run that lacks that finding.

- title: Do these two sentences mean the same?
  table: examples
  bullets:
    - Forums and help desks need to know when a question has been asked before.
    - Shared words mislead in both directions, so the model has to compare meanings.
  notes: >-
    Read the two pairs aloud and let the room decide. The first shares one word and means the same;
    the second shares every word and does not. The talk asks how far one vector a sentence gets us,
    where to draw the line, and what still goes wrong.

- title: "The data: {run[data][source][name]}"
  figure: balance
  bullets: ["{splits}", "{leakage}"]
  notes: "{balance} {cleaning} {lengths} Every choice is made on validation, and none on test."

- title: Word overlap as evidence
  figure: overlap
  bullets: ["{overlap}", "{keywords}"]
  notes: >-
    Word overlap is the number of words in both texts over the number in either. Wherever the two
    colours cover each other, no threshold on it can tell the labels apart.

- title: One encoder, used twice
  diagram: true
  bullets:
    - "{encoder}"
    - The contrastive loss pulls paraphrases together and pushes other pairs a margin apart.
  notes: >-
    The weights are shared, so the score is symmetric and each text is encoded only once. Mean pooling
    averages the token vectors. The margin is {run[training][recipe][margin]}, and only the hard
    pairs of each batch count.

- title: What fine-tuning changes
  figure: separation
  bullets: ["{effort}", "{learning}"]
  notes: "Left is the encoder as downloaded, and right the same one after training. {separation} {fit}"

- title: "The threshold is {run[headline][threshold]:.2f}, chosen on validation"
  figure: sweep
  beside: true
  bullets: ["{threshold}", "{plateau}"]
  notes: >-
    A higher threshold trades recall for precision, and F1 balances the two. Choosing it on the test
    split would have made the test score look better than it is.

- title: Close calls are “uncertain”
  figure: band
  bullets: ["{band}", "{band_validation}"]
  notes: >-
    The figure is from the validation split. {band_test} All other figures in this talk use the
    forced answer. {calibration}

- title: "Test accuracy is {run[headline][test_accuracy]:.1%}"
  table: results
  bullets: ["{against_untuned}", "{pretraining}"]
  notes: "{headline} Each baseline has its own validation threshold. {against_words} {errors}"

- title: How far the result carries
  figure: accuracy
  bullets: ["{unseen}", "{msrp}"]
  notes: >-
    Two checks matter: whether the model only remembers texts from training, and whether it works on
    another kind of text. The lines are 95% bootstrap intervals. {leakage}

- title: Where it goes wrong
  figure: tricky
  beside: true
  bullets: ["{tricky}", "{tricky_kinds}", "These pairs are model-written and model-labelled."]
  notes: >-
    Each text is averaged into one vector before it meets the other, so a difference of one word is
    easily lost. On the test split itself: {kinds}

- title: A verifier for the hard pairs
  needs: verifier_traps
  figure: verifier_kinds
  beside: true
  bullets:
    - A cross-encoder rereads what cosine cannot rule out.
    - "{verifier_traps}"
    - "{verifier_paws}"
  notes: >-
    This study has a first stage of its own, the {run[verifier][base]}. {verifier_effort}
    {verifier_gate} {verifier_qqp} The pairs in the figure are model-written and model-labelled, so
    expect less on text from other hands.

- title: A look-up table in place of a transformer
  needs: static_tfidf
  figure: static
  bullets: ["{static_tfidf}", "{static_speed}"]
  notes: "{static_data} {static_steps} {static_transformer} {static_hybrid}"

- title: Graded similarity in German and English
  needs: sts_gain
  figure: sts
  bullets: ["{sts_effort}", "{sts_published}"]
  notes: "The cosine is trained to equal people's ratings. {sts_gain} {sts_other_splits} {sts_threshold}"

- title: "{run[greek][language]} by distillation"
  needs: greek_multilingual
  figure: greek
  bullets:
    - A student learns to put a translation where a teacher puts the English sentence.
    - "{greek_baseline}"
  notes: "{greek_multilingual} {greek_multilingual_effort} {greek_plain} {greek_plain_effort}"

- title: Limits of the siamese model
  bullets:
    - "Sentences only: in a long passage, the mean dilutes the part that differs."
    - "Word sense: a short sentence may not say which “bank” is meant."
    - "Negation and scope: “not”, “all” and “some” change the claim but hardly the topic."
    - "Domain: the threshold fits this data, and needs tuning again elsewhere."
    - "Evidence: one seed, so the intervals cover the test sample and not the training."
  notes: >-
    The first three follow from reducing a sentence to one vector. The fourth is cheap to address,
    because a threshold can be tuned on a few hundred labelled pairs without training.

- title: Conclusions
  bullets:
    - "{headline}"
    - "{band_test}"
    - "{tricky}"
    - "Next: minimal edits in the encoder's training, more seeds, and more domains."
  notes: >-
    {against_untuned} The whole study reruns with one command: {run[command]}. Offer to try the
    audience's own sentences in the pair tester.
