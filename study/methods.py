"""Methods of your own. Each subclass of `permeda.Model` here is a method, under the name of its class.

So is each `permeda.method(MyModel, label="MyModel/WT", template="scattered")` that you assign to a variable,
under its label. Add the name to `fields.main` in parameters/study.yml, and it enters every chapter.
The manual's page "Your own model" has a model to start from.
"""
