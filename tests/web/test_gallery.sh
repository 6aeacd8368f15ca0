#!/bin/bash
# Each gallery scene's page, in headless Chromium.
exec "$SOURCE_DIR/tests/web/with-tools" node --test-reporter=spec gallery.test.js
