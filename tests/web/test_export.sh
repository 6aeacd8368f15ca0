#!/bin/bash
# The page's controls, and the exported shaders, in headless Chromium.
exec "$SOURCE_DIR/tests/web/with-tools" node --test --test-reporter=spec page.test.js shaders.test.js
