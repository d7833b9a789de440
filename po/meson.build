catalogues = import('i18n').gettext('facesketch')[0]
