# Functions that give the rules their files and settings.

from gazeact.config.pruning import GAZE_MASKS


def svm_features(w):
    """The action network's grids, out of fold for the clips that trained it if that is asked."""
    network = settings.actions.network
    if not (settings.actions.out_of_fold and w.dataset == plan.playing("actions")):
        return plan.files(GRID, network=network)(w)
    train = plan.files(UNSEEN_GRID, network=network, split="train")
    return train(w) + plan.files(GRID, network=network, split="test")(w)


def descriptor_options(wildcards):
    return {} if wildcards.kind == "isa" else getattr(settings.descriptors, wildcards.kind)


def is_masked(wildcards):
    return wildcards.point != "all"


def mask_of(wildcards):
    return [wildcards.point.partition("-")[0]]


def uses_gaze(wildcards):
    return wildcards.mask in GAZE_MASKS


def mask_maps(wildcards):
    network = {"analytical": "invariant_s", "learned": settings.saliency.network}.get(
        wildcards.mask
    )
    return plan.files(MAPS, when=network, network=network)(wildcards)


def codebook_size(wildcards):
    if wildcards.encoder == "fisher":
        return settings.encoding.gaussians
    return settings.encoding.isa_words if wildcards.kind == "isa" else settings.encoding.words


def backbone_settings(wildcards):
    is_images = wildcards.dataset in plan.image_sets
    return settings.recommended.backbone.model_dump(
        exclude={"patches", "seconds"} if is_images else {"image_patches"}
    )


def readout_settings(wildcards):
    unused = "training" if plan.readout_start(wildcards.dataset) else "continuing"
    return settings.recommended.readout.model_dump(exclude={unused, "start_from_images"})
