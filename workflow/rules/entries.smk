# The results that the leaderboard lists.

from gazeact.reporting.entries import Entry


def entries(wildcards):
    found = {}

    def add(kind, pattern, provenance, methods=[""], **details):
        for method in methods:
            path = pattern.format(dataset=provenance.dataset, method=method)
            labels = LABELS.format(dataset=provenance.dataset)
            found.setdefault(
                (path, details.get("metric")), Entry(kind, path, labels, provenance, **details)
            )

    for each in plan.image_provenances(wildcards) if plan.image_sets else []:
        add(
            "saliency",
            SALIENCY_SCORES,
            each,
            ["recommended", *plan.image_models(each.dataset), *BASELINES],
        )
    if "video_saliency" in plan.parts:
        add("saliency", SALIENCY_SCORES, plan.our_provenance("video_saliency"), ["recommended"])
        add(
            "saliency",
            SALIENCY_SCORES,
            plan.provenance("video_saliency")(wildcards),
            plan.saliency_methods(wildcards),
            table="table4",
        )
        for part in [part for part in ("actions", "transfer", "pruning") if part in plan.parts]:
            add(
                "predictions",
                PREDICTIONS,
                plan.our_provenance(part),
                [*WEIGHTINGS, "flexible_svm"],
                metric=None if part == "actions" else "map",
            )
            add("boxes", OUR_BOXES, plan.our_provenance(part))
    if "actions" in plan.parts:
        thesis = plan.provenance("actions")(wildcards)
        add("predictions", PREDICTIONS, thesis, ["vote_all", "vote_predicted"], table="table6")
        add("predictions", PREDICTIONS, thesis, SVM_METHODS, table="table8")
        add("boxes", BOXES, thesis)
    if "transfer" in plan.parts:
        add(
            "predictions",
            SVM_PREDICTIONS["transfer"],
            plan.provenance("transfer")(wildcards),
            SVM_METHODS,
            table="table8",
            prefix="transfer_",
            metric="map",
        )
    if "pruning" in plan.parts:
        add("sweep", SWEEP_ROWS, plan.pruning_provenance(wildcards))
    return list(found.values())
