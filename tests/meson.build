# `meson test` builds only what the tests name.
test_data = get_option('networks') == '' ? networks : []

subdir('support')
subdir('core')
subdir('core/revise')
subdir('cli')
subdir('fuzz')
subdir('gimp')
subdir('experiments')
