summary: true
