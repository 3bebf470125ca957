from webcensus.cli import main

main()
