subdir('support')
subdir('core')
