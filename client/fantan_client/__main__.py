from fantan_client.cli import main

main()
