from cclint.cli.main import main

main()
