from whichsense.cli.main import run

run()
