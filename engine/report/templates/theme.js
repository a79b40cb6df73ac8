// Inside Airflow's frame, follow its light or dark mode.
const frame = parent.document.documentElement;
const follow = () => { document.documentElement.dataset.theme = frame.style.colorScheme; };
if (parent !== window) {
  new MutationObserver(follow).observe(frame, { attributes: true });
  follow();
}
