from gazeact.cli import main

main()
