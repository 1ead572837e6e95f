title: "spacy-discourse"
description: >
  Rebuilds every shipped weight and every table of figures. docs/training.md explains the steps.

vars:
  corpora: "corpora"
  manifest: "assets/corpora.tsv"
  datasets: "all"
  labels: "assets/labels"
  encoder: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
  large_encoder: "google-bert/bert-base-chinese"
  weights: "spacy_discourse/weights"
  layers: 6
  large_steps: 3100
  large_start: "training/base-large"
  steps: 5000
  units: 768
  heads: 6
  slim_steps: 6000
  compiled: "true"
  held_out_topic: "fire"
  gpu_id: -1
  report: "docs/accuracy.md"
  plugin: "."
  size: "sm"
  papers_report: "docs/papers.md"
  papers_options: ""
  my_data: "corrected.jsonl"
  my_model: "training/retrained"
  my_options: ""

directories: ["data", "training", "packages"]

workflows:
  all: [fetch, convert, unmark, encoders, train-large, teach, train, slim, export, score, package]
  evaluate: [fetch, convert, score]
  papers: [fetch, convert, score-papers]

commands:
  - name: fetch
    help: "Download the corpora from their pinned commits, or check a copy of them"
    script:
      - "python -m spacy_discourse.corpora.fetch '${vars.corpora}' --manifest '${vars.manifest}'"
    no_skip: true

  - name: convert
    help: "Turn every corpus into records, split by document"
    script:
      - "python -m spacy_discourse.training convert '${vars.corpora}' '${vars.labels}' data --only ${vars.datasets}"
    no_skip: true
    outputs: [data/train, data/dev, data/test, data/raw.jsonl]

  - name: unmark
    help: "Add a copy of TED-CDB without its conjunctions, keeping the relations that the shipped large model still sees"
    script:
      - "python -m spacy_discourse.training unmark data/train"
    no_skip: true

  - name: encoders
    help: "Download the two pretrained encoders, and cut the small one's vocabulary down"
    script:
      - "python -m spacy_discourse.training base '${vars.encoder}' training/base --prune-for data/raw.jsonl"
      - "python -m spacy_discourse.training base '${vars.large_encoder}' training/base-large --window 320 --context 32"
    deps: [data/raw.jsonl]
    outputs: [training/base, training/base-large]

  - name: train-large
    help: "Train and export the large model's adapters and heads"
    script:
      - "python -m spacy train configs/large.cfg -o training/large -g ${vars.gpu_id} --training.max_steps ${vars.large_steps} --paths.start_from '${vars.large_start}' --components.trainer.compiled ${vars.compiled}"
      - "python -m spacy_discourse.training export training/large/model-last/trainer data '${vars.weights}/lg' --gpu-id ${vars.gpu_id}"
    deps: [configs/large.cfg, data/train, data/dev, training/base-large]
    outputs: [training/large/model-last, "${vars.weights}/lg"]

  - name: teach
    help: "Run the large model over the raw text, for the default model to learn from"
    script:
      - "python -m spacy_discourse.training teach '${vars.weights}/lg' training/base data/raw.jsonl training/taught"
    deps: [training/base, "${vars.weights}/lg", data/raw.jsonl]
    outputs: [training/taught]

  - name: train
    help: "Train the default model on the labels and on the large model's answers and vectors"
    script:
      - "python -m spacy train configs/default.cfg -o training/wide -g ${vars.gpu_id} --training.max_steps ${vars.steps} --paths.taught training/taught --components.trainer.layers ${vars.layers} --components.trainer.compiled ${vars.compiled}"
    deps: [configs/default.cfg, training/base, training/taught, data/train, data/dev]
    outputs: [training/wide/model-last]

  - name: slim
    help: "Halve the default model's units and attention heads, and train what is left"
    script:
      - "python -m spacy_discourse.training slim training/wide/model-last/trainer data/raw.jsonl training/slim --units ${vars.units} --heads ${vars.heads}"
      - "python -m spacy train configs/default.cfg -o training/default -g ${vars.gpu_id} --training.max_steps ${vars.slim_steps} --paths.start_from training/slim --paths.taught training/taught --components.trainer.layers ${vars.layers} --components.trainer.compiled ${vars.compiled}"
    deps: [configs/default.cfg, training/wide/model-last, training/taught, data/train, data/dev]
    outputs: [training/default/model-last]

  - name: export
    help: "Calibrate the default model on dev and write it as int8"
    script:
      - "python -m spacy_discourse.training export training/default/model-last/trainer data '${vars.weights}/sm' --gpu-id ${vars.gpu_id}"
    deps: [training/default/model-last, data/dev]
    outputs: ["${vars.weights}/sm"]

  - name: score
    help: "Score both sizes on the test documents, beside their baselines"
    script:
      - "python -m spacy_discourse.evaluation run data --split test --weights '${vars.weights}/sm' --weights '${vars.weights}/lg' --output '${vars.report}'"
    deps: [data/train, data/test, "${vars.weights}/sm", "${vars.weights}/lg"]
    outputs: ["${vars.report}"]

  - name: score-papers
    help: "Train each paper's method and its variants, and score them beside the default model"
    script:
      - "python -m spacy_discourse.evaluation.papers data '${vars.corpora}' '${vars.papers_report}' --split test --weights '${vars.weights}/sm' ${vars.papers_options}"
    no_skip: true

  - name: package
    help: "Build the plugin's wheel and the model wheels; --vars.size lg builds the large one"
    script:
      - "python -m spacy_discourse.training package '${vars.weights}/${vars.size}' packages --size ${vars.size} --test data/test"
      - "python -m build --wheel --outdir packages '${vars.plugin}'"
    no_skip: true

  - name: retrain
    help: "Continue from the shipped weights on your corrections; docs/guides/retrain.md lists my_options"
    script:
      - "python -m spacy_discourse.training retrain '${vars.my_data}' '${vars.my_model}' ${vars.my_options}"
    no_skip: true

  - name: curves
    help: "Show how each layer's dev score grows with the project's own labels"
    script:
      - "python -m spacy_discourse.training curves data training/base docs/learning-curves.md"
    deps: [data/train, data/dev, training/base]
    outputs: [docs/learning-curves.md]

  - name: unseen-topic
    help: "Train adapters on four of CEC's topics, and score their triggers on the fifth"
    script:
      - "python -m spacy_discourse.training without-cec-topic data '${vars.held_out_topic}' training/unseen/data"
      - "python -m spacy train configs/large.cfg -o training/unseen --paths.train training/unseen/data/train --paths.dev training/unseen/data/dev --training.max_steps 350 --training.eval_frequency 350 --training.batcher.size 600 --components.trainer.compiled ${vars.compiled}"
      - "python -m spacy_discourse.training export training/unseen/model-last/trainer training/unseen/data training/unseen/adapters"
      - "python -m spacy_discourse.evaluation cec-topic data '${vars.held_out_topic}' --weights training/unseen/adapters --output docs/unseen-topic.md"
    deps: [data/train, data/dev, data/test, training/base-large]
    outputs: [docs/unseen-topic.md]
