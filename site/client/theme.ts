// Runs before the first paint, so that a page never shows in the wrong colours.
document.documentElement.classList.add("js");
document.documentElement.dataset.theme = localStorage.getItem("wellworn-theme") ?? "";
