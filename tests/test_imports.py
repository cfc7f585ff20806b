from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_even_inside_functions_or_for_types():
    graph = grimp.build_graph("sverka", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # A circle raises CycleError, which lists its modules.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("sverka.roles.state") < order.index("sverka.roles.run")
