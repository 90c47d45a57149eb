
node = find_program('node')
node_test = {'env': {'REFRACT': program.full_path()}, 'depends': program, 'workdir': meson.current_source_dir(), 'timeout': 1200}
test('scripts', node, args: ['--test', '--test-reporter=spec'], kwargs: node_test)
test('cases', node, args: 'run.mjs', kwargs: node_test)
