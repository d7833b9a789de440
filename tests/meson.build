subdir('support')
subdir('core')
subdir('cli')
subdir('fuzz')
