subdir('support')
subdir('core')
subdir('cli')
