def pytest_addoption(parser):
    parser.addoption("--kinds", default="", help="only the faults whose names match this pattern")
