"""The subcommands of `gazeact`, each imported only when it runs."""
