"use strict";
// Shows the page of the site that the address names.
const wanted = new URLSearchParams(location.search).get("name") ?? "";
const absent = document.getElementById("absent");
const body = document.querySelectorAll("template")[JSON.parse(document.getElementById("names").text).indexOf(wanted)];
document.title = wanted + document.title.slice(document.title.indexOf(" · "));
if (body) {
  absent.replaceWith(body.content);
} else {
  absent.querySelector("bdi").textContent = wanted;
  for (const link of absent.querySelectorAll("a")) link.search = new URLSearchParams({ q: wanted });
  absent.hidden = false;
}
