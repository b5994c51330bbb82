//! Precision-recall and ROC curves of ranked pairs.
