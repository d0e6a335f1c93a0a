# Jupyter Book's settings. `permeda build` runs the chapters and stages the pages before Sphinx sees them.
title: What permutation models learn
author: ""
copyright: ""
only_build_toc_files: true
bibtex_bibfiles: [references.bib]

repository:
  url: "" # Set this to get the Binder launch button on every chapter.
  branch: main
  path_to_book: chapters

launch_buttons:
  binderhub_url: https://mybinder.org
  notebook_interface: jupyterlab

execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, substitution]

sphinx:
  extra_extensions: [sphinxcontrib.katex]
  recursive_update: true
  config:
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    katex_css_path: katex/katex.min.css
    myst_heading_anchors: 3
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code
    html_copy_source: false # Each chapter offers its own notebook.
    html_show_copyright: false
    html_use_index: false
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: []
