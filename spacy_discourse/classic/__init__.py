"""The five papers' own methods. Importing this registers their architectures and their corpus reader."""

from . import cnn, core_frames, corpus, decision_tree, fusion, global_order, topic_choice  # noqa: F401
