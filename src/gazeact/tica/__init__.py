"""Image saliency from topographic ICA and a linear SVM (§3.1 and §3.2 of the thesis)."""
