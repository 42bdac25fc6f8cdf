# %% [markdown] slideshow={"slide_type": "slide"}
# # Supplement: decision trees
#
# How do you choose now, when you will have to choose again later?

# %% slideshow={"slide_type": "skip"} tags=["show-code"]
import chapter4 as c4  # noqa: F401

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A tree tells the story in order

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Average at a circle, choose at a square

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A report is a chance node before the decision

# %% [markdown] slideshow={"slide_type": "slide"}
# ## With two stages, solve the last decision first

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Count each cost once, on its own branch

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A strategy says what to do at every square

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A risk profile shows what the mean hides

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A utility is applied to whole outcomes

# %% [markdown] slideshow={"slide_type": "slide"}
# ## How far can a number move before the plan does?

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A tornado shows which numbers matter

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What is it worth to know one event?
