from permeda.cli import main

main(prog_name="permeda")
