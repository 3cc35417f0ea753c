"""From local class probabilities and saliency to the class of a clip."""
