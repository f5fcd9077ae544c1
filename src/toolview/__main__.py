from toolview.cli import main

main()
