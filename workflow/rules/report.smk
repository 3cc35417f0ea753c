# The page that `snakemake --report` makes, and the outputs that go on it.

CAPTIONS = str(HOME / "workflow/report/captions.rst")


report: str(HOME / "workflow/report/study.rst")


def renderings(table):
    *files, page = (f"results/tables/{table}.{suffix}" for suffix in ("csv", "md", "tex", "html"))
    return [*files, report(page, CAPTIONS, category="Tables", labels={"table": table})]


def picture(name):
    path = f"results/figures/{name}.png"
    return report(path, CAPTIONS, category="Figures", labels={"figure": name})
