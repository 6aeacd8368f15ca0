#!/bin/bash
# The page's controls, the exported shaders and films, in headless Chromium.
exec "$SOURCE_DIR/tests/web/with-tools" node --test --test-reporter=spec page.test.js shaders.test.js films.test.js
