summary: true
study: {}
